-- The scratch tables of run.sh. Not yet run on an Oracle server.

GRANT UNLIMITED TABLESPACE TO redolent_verify;

CREATE TABLE redolent_verify.scalars (
  id      NUMBER(10) PRIMARY KEY,
  amount  NUMBER,
  name    VARCHAR2(100),
  code    CHAR(5),
  day     DATE,
  moment  TIMESTAMP(9),
  abroad  TIMESTAMP(6) WITH TIME ZONE,
  bytes   RAW(16),
  SUPPLEMENTAL LOG DATA (ALL) COLUMNS
);

-- Its rows outgrow their blocks, so they migrate and chain.
CREATE TABLE redolent_verify.growing (
  id NUMBER(10) PRIMARY KEY,
  a  VARCHAR2(3000),
  b  VARCHAR2(3000),
  c  VARCHAR2(3000),
  SUPPLEMENTAL LOG DATA (PRIMARY KEY) COLUMNS
) PCTFREE 0;

CREATE TABLE redolent_verify.keyless (
  a NUMBER,
  b VARCHAR2(10),
  SUPPLEMENTAL LOG DATA (ALL) COLUMNS
);
