"""The rules of Durak as pure functions: start at `judge.play`. Nothing here imports Django."""
