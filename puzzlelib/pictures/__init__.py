"""What every picture is made of: shapes, colours and fonts."""
