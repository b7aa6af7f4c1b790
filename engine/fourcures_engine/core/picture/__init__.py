"""A view as a picture. The browser draws its map from the same `atlas.json` and `pieces.json`."""
