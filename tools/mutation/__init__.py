"""Measures the checks: does any wrong program pass them?"""
