"""Still pictures, in SVG and matplotlib: boards, plain data, and search trees."""
