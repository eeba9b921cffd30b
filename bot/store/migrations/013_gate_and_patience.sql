-- Seconds for which this turn may still wait on a chat that the bot can't write in; NULL until it has had to.
ALTER TABLE tables ADD COLUMN patience_left REAL;

CREATE TRIGGER transfers_obey_chips BEFORE INSERT ON transfers WHEN NEW.reason IN ('stake', 'daily') BEGIN
    SELECT RAISE(ABORT, 'a stake or a claim in a community that has switched chips off')
    WHERE NOT (SELECT chips FROM communities WHERE id = NEW.community);
END;
