"""What concerns both an account and its games: the coin audit, exports, deletion and idle guests."""
