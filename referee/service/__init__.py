"""Runs games unattended: it reads their forums, closes their phases and sends their letters."""
