ALTER TABLE communities ADD COLUMN zone TEXT; -- an IANA key; NULL until someone is asked
