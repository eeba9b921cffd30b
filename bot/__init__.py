"""Tables, clocks, screens, standings and languages. Nothing here knows a platform."""
