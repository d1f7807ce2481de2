"""The full-screen program. Nothing else imports Textual."""
