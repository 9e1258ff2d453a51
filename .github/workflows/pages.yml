# Publishes the site. First choose Settings > Pages > Source: GitHub Actions.
# For the handout form, give the repository a variable HANDOUT with the value true.
name: Pages
on:
  push:
    branches: [main]
  workflow_dispatch:
concurrency: pages
jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: make site ARGS="${{ vars.HANDOUT == 'true' && '--no-solutions' || '' }}"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/site
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
