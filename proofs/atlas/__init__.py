"""The atlas: every catalogue metric against every property, with its plots and misorderings."""
