-- The changes that run.sh compares. Not yet run on an Oracle server.

-- Single rows, with NULLs in the middle and at the end.
INSERT INTO redolent_verify.scalars VALUES (1, -0.05, 'O''Neil', 'ab', DATE '1999-12-31',
  TIMESTAMP '2024-02-29 23:59:59.123456789', TIMESTAMP '2024-02-29 12:00:00.5 -03:30', HEXTORAW('00FF10'));
INSERT INTO redolent_verify.scalars (id, name) VALUES (2, 'nulls');
COMMIT;

-- An array insert, and statements that change many rows.
INSERT INTO redolent_verify.scalars (id, amount, name, day, bytes)
  SELECT 100 + LEVEL, ROUND(LEVEL / 7, 20), 'row ' || LEVEL, DATE '2020-01-01' + LEVEL / 24, HEXTORAW('01')
  FROM DUAL CONNECT BY LEVEL <= 500;
UPDATE redolent_verify.scalars SET amount = -amount, name = NULL WHERE MOD(id, 3) = 0;
DELETE FROM redolent_verify.scalars WHERE MOD(id, 10) = 0;
UPDATE redolent_verify.scalars SET id = 3 WHERE id = 1;
COMMIT;

-- A rollback, and one to a savepoint.
DELETE FROM redolent_verify.scalars;
ROLLBACK;
UPDATE redolent_verify.scalars SET name = 'kept' WHERE id = 3;
SAVEPOINT here;
UPDATE redolent_verify.scalars SET name = 'taken back' WHERE id = 3;
DELETE FROM redolent_verify.scalars WHERE id = 101;
ROLLBACK TO SAVEPOINT here;
COMMIT;

-- Rows that migrate, then chain.
INSERT INTO redolent_verify.growing SELECT LEVEL, 'a', 'b', 'c' FROM DUAL CONNECT BY LEVEL <= 20;
UPDATE redolent_verify.growing SET a = RPAD('a', 3000, id);
UPDATE redolent_verify.growing SET b = RPAD('b', 3000, id), c = RPAD('c', 3000, id) WHERE id <= 10;
DELETE FROM redolent_verify.growing WHERE MOD(id, 2) = 0;
COMMIT;

-- Equal rows with no key.
INSERT INTO redolent_verify.keyless SELECT MOD(LEVEL, 2), 'same' FROM DUAL CONNECT BY LEVEL <= 6;
UPDATE redolent_verify.keyless SET b = 'other' WHERE a = 0;
DELETE FROM redolent_verify.keyless WHERE a = 1 AND ROWNUM = 1;
COMMIT;
