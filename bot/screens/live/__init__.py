"""What the live table's page is sent: one seat's whole screen, and the motions that lead to it."""
