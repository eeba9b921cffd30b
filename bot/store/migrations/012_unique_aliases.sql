-- No two people share an alias. Of those who did, the first in the open club keeps it. The others get one more
-- digit, which no alias had before.
CREATE TEMP TABLE renamed AS
SELECT person, alias AS old, alias || nth AS new FROM (
    SELECT people.person, alias,
        row_number() OVER (PARTITION BY alias ORDER BY players.id NULLS LAST, people.person) AS nth
    FROM people LEFT JOIN players ON players.person = people.person AND community = -1
    WHERE alias != ''
) WHERE nth > 1;

UPDATE people SET alias = new FROM renamed WHERE renamed.person = people.person;
UPDATE players SET name = new FROM renamed WHERE renamed.person = players.person AND community = -1 AND name = old;
UPDATE seats SET choices = json_set(choices, '$.alias', new) FROM renamed
WHERE renamed.person = seats.person AND json_valid(choices);
UPDATE avoided SET name = new FROM renamed WHERE renamed.person = other AND name = old;
DROP TABLE renamed;

CREATE UNIQUE INDEX people_by_alias ON people (alias) WHERE alias != '';
