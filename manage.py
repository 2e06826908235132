#!/usr/bin/env python
"""The `rouge-noir` command, for a checkout."""

from rouge_noir.cli import main

if __name__ == "__main__":
    main()
