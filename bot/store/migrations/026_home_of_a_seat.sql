-- The community that a person plays for, when they were seated in a chat outside it, such as their private one.
ALTER TABLE seats ADD COLUMN home INTEGER REFERENCES communities ON DELETE SET NULL;
CREATE INDEX seats_by_home ON seats (home) WHERE home IS NOT NULL;
UPDATE seats SET home = (
    SELECT e.community FROM entrants e JOIN tables t ON t.event = e.tournament AND t.kind = 'tournament'
    WHERE t.id = seats.table_id AND e.person = seats.person AND e.community != seats.community
);
