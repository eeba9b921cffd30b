-- Tables whose deal someone has yet to play, so that `tute export` keeps it back. A feature that deals the same
-- cards twice adds its own tables here.
CREATE VIEW deals_in_use (table_id) AS
SELECT id FROM tables t WHERE kind = 'daily' AND (
    EXISTS (SELECT 1 FROM daily_deals WHERE day = event AND NOT closed)
    OR EXISTS (SELECT 1 FROM daily_tries WHERE table_id = t.id AND margin IS NULL))
UNION ALL
SELECT t.id FROM tables t JOIN duel_deals ON deal = event JOIN duels ON duels.id = duel
WHERE kind = 'duel' AND duels.ended_at IS NULL AND (SELECT count(margin) FROM duel_tries WHERE deal = event) < 2;
