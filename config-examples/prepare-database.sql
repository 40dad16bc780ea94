-- Makes Oracle write to redo what Redolent needs. It needs no restart, and may be run again.
-- Not yet run on an Oracle server: read it first. docs/oracle.md explains each step.
--
--   sqlplus / as sysdba @prepare-database.sql ALL
--   sqlplus / as sysdba @prepare-database.sql "'PRIMARY KEY'"
--
-- In a container database, run it in the root. The argument says what each UPDATE logs, in every table:
--   ALL          all columns but LOBs. Records hold whole rows, at the cost of more redo.
--   PRIMARY KEY  the key and the changed columns. The connector then needs a connection, or partial.rows=mark.

WHENEVER SQLERROR EXIT FAILURE
DEFINE logged_columns = "&1"

DECLARE
  state v$database%ROWTYPE;
BEGIN
  SELECT * INTO state FROM v$database;
  IF state.log_mode <> 'ARCHIVELOG' THEN
    RAISE_APPLICATION_ERROR(-20000, 'The database is not in ARCHIVELOG mode: see enable-archivelog.sql');
  END IF;
  -- A NOLOGGING load leaves its rows out of redo, which stops capture. Setting this twice is an error.
  IF state.force_logging <> 'YES' THEN
    EXECUTE IMMEDIATE 'ALTER DATABASE FORCE LOGGING';
  END IF;
END;
/

-- These wait for the transactions that are open now.
ALTER DATABASE ADD SUPPLEMENTAL LOG DATA;
ALTER DATABASE ADD SUPPLEMENTAL LOG DATA (&logged_columns) COLUMNS;

-- From here on, logs hold only redo that was written under these settings.
ALTER SYSTEM ARCHIVE LOG CURRENT;

EXIT
