-- LogMiner's view of the scratch workload, for compare.sh. Not yet run on an Oracle server.

ALTER SESSION SET NLS_NUMERIC_CHARACTERS = '.,';
ALTER SESSION SET NLS_DATE_FORMAT = 'YYYY-MM-DD HH24:MI:SS';
ALTER SESSION SET NLS_TIMESTAMP_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF9';
ALTER SESSION SET NLS_TIMESTAMP_TZ_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF9 TZH:TZM';

-- Written by run.sh.
@add-logs.sql

SET SERVEROUTPUT ON SIZE UNLIMITED FORMAT WRAPPED

BEGIN
  DBMS_LOGMNR.START_LOGMNR(
    OPTIONS => DBMS_LOGMNR.DICT_FROM_ONLINE_CATALOG + DBMS_LOGMNR.COMMITTED_DATA_ONLY + DBMS_LOGMNR.NO_ROWID_IN_STMT);
  FOR c IN (
    SELECT m.commit_scn, m.xidusn, m.xidslt, m.xidsqn, m."ROLLBACK" AS undone, m.csf, m.sql_redo
    FROM v$logmnr_contents m
    WHERE m.seg_owner = 'REDOLENT_VERIFY' AND m.operation IN ('INSERT', 'UPDATE', 'DELETE', 'UNSUPPORTED')
  ) LOOP
    DBMS_OUTPUT.PUT_LINE(c.commit_scn || '|' || c.xidusn || '.' || c.xidslt || '.' || c.xidsqn || '|' || c.undone
      || '|' || c.csf || '|' || c.sql_redo || '|');
  END LOOP;
  DBMS_LOGMNR.END_LOGMNR;
END;
/
