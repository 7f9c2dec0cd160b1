"""One painter for preview, PDF, picture and printer."""
