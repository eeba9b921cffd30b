-- Each seat's wins over a finished table and the tables that it is a rematch of.
CREATE TABLE series (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    matches INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;

-- Besides a month or the whole season, a board may cover a week or a day.
ALTER TABLE scores RENAME COLUMN month TO period;

-- The board of pairs, who have played against people. `player` is the lower of the two ids.
CREATE TABLE pair_scores (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    partner INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    period INTEGER NOT NULL,
    season INTEGER NOT NULL,
    community INTEGER NOT NULL,
    figure INTEGER NOT NULL,
    matches INTEGER NOT NULL,
    PRIMARY KEY (player, partner, period, season)
) WITHOUT ROWID;
CREATE INDEX pair_scores_by_partner ON pair_scores (partner);
CREATE INDEX pair_scores_in_order ON pair_scores (community, season, period, figure DESC, player, partner, matches);
INSERT INTO pair_scores
SELECT one.player, other.player, iif(monthly.value, CAST(strftime('%Y%m', ended_at, 'unixepoch') AS INTEGER), 0),
    one.season, community, sum(one.won AND other.won), count(*)
FROM matches
JOIN results one ON one.match = matches.id
JOIN results other ON other.match = matches.id AND other.seat = (one.seat + 2) % 4 AND other.player > one.player
JOIN json_each('[0, 1]') monthly
WHERE mode = 'classic' AND seats NOT IN ('pcpc', 'cpcp')
GROUP BY 1, 2, 3, 4;

-- Whom each person has met today: a row a match, so that the day's count outlives the others' rows.
-- `others` is a JSON list of people. A number stands for someone forgotten: the newest player's id at the time.
ALTER TABLE meetings RENAME TO meetings_by_set;
CREATE TABLE meetings (
    day INTEGER NOT NULL,
    person TEXT NOT NULL,
    community INTEGER NOT NULL REFERENCES communities ON DELETE CASCADE,
    others TEXT NOT NULL
);
CREATE INDEX meetings_by_person ON meetings (day, person);
INSERT INTO meetings
SELECT day, me.person, old.community, (
    SELECT json_group_array(coalesce((SELECT person FROM players WHERE id = other.value), other.value))
    FROM json_each(old.ids) other WHERE other.value != me.id
)
FROM (SELECT community, day, matches, '[' || replace(players, ' ', ',') || ']' AS ids FROM meetings_by_set) old
JOIN json_each(old.ids) member
JOIN players me ON me.id = member.value
JOIN json_each('[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]') nth ON nth.value <= old.matches;
DROP TABLE meetings_by_set;
