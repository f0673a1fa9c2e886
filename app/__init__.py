"""Streamlit pages and the command line. They show results and compute none."""
