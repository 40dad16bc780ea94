#!/usr/bin/env bash
# Runs once, inside the Oracle container of compose.yaml: the DBA's steps of docs/oracle.md. Not yet run.
set -euo pipefail

data=/opt/oracle/oradata
mkdir -p "$data/archive"
sqlplus -s / as sysdba @/examples/enable-archivelog.sql "$data/archive"
sqlplus -s / as sysdba @/examples/prepare-database.sql ALL

sqlplus -s /nolog <<SQL
WHENEVER SQLERROR EXIT FAILURE
CONNECT shop/"$APP_USER_PASSWORD"@//localhost/FREEPDB1
CREATE TABLE customers (id NUMBER(10) PRIMARY KEY, name VARCHAR2(100) NOT NULL);
SQL

export ORACLE_PDB_SID=FREEPDB1
echo "$APP_USER_PASSWORD" | sqlplus -s / as sysdba @/examples/create-user.sql SHOP
sqlplus -s / as sysdba @/examples/dictionary-extract.sql </dev/null
unset ORACLE_PDB_SID

echo 'ALTER SYSTEM ARCHIVE LOG CURRENT;' | sqlplus -s / as sysdba
touch "$data/prepared"
