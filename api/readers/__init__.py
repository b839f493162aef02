"""From files, frames and arrays to a data set that can be scored. Internal."""
