-- Puts a database into ARCHIVELOG mode. THIS RESTARTS THE DATABASE.
-- Skip it if SELECT log_mode FROM v$database says ARCHIVELOG already.
-- Not yet run on an Oracle server: read it first.
--
--   sqlplus / as sysdba @enable-archivelog.sql /u01/archive
--
-- The argument is an existing directory, outside ASM, for the archived logs. On RAC, stop the other instances first.

WHENEVER SQLERROR EXIT FAILURE
DEFINE archive_directory = "&1"

ALTER SYSTEM SET log_archive_dest_1 = 'LOCATION=&archive_directory' SCOPE = SPFILE;

SHUTDOWN IMMEDIATE
STARTUP MOUNT
ALTER DATABASE ARCHIVELOG;
ALTER DATABASE OPEN;

EXIT
