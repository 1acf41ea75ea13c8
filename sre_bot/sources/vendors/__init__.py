"""Bundled sources: `<name>.yaml`, and beside it an optional `<name>` module with `build(api)`."""
