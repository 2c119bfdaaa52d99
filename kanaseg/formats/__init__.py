"""The output formats of the `kanaseg` command."""
