-- Archives the current logs, and lists one copy of each log from the given SCN on. Not yet run on an Oracle server.

ALTER SYSTEM ARCHIVE LOG CURRENT;

SELECT MAX(name)
FROM v$archived_log
WHERE next_change# > &1
  AND status = 'A'
  AND standby_dest = 'NO'
  AND resetlogs_change# = (SELECT resetlogs_change# FROM v$database)
GROUP BY thread#, sequence#
ORDER BY thread#, sequence#;
