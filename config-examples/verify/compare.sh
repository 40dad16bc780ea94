#!/usr/bin/env bash
# Compares the output of logminer.sql with that of `redolent mine`. It relies on workload.sql's values, none of which
# holds a double quote, a line end, or a comma between quotes.
#
#   compare.sh LOGMINER.txt REDOLENT.sql
set -euo pipefail
export LC_ALL=C

# Lines of commit SCN|XID|ROLLBACK|CSF|text|. A partial rollback takes back its transaction's last change.
logminer() {
  awk -F'|' '
    NF < 6 { next }
    {
      part = $0
      sub(/^[^|]*[|][^|]*[|][^|]*[|][^|]*[|]/, "", part)
      sub(/[|][^|]*$/, "", part)
      text = text part
      if ($4 == 1) next
      if ($3 == 1) count--; else statements[++count] = $1 " " $2 " " text
      text = ""
    }
    END { for (i = 1; i <= count; i++) print statements[i] }' "$1"
}

redolent() {
  awk '/^-- SCN / { gsub(/,/, ""); transaction = $3 " " $6 } !/^--/ { print transaction, $0 }' "$1"
}

# Takes out what the two spell differently, and gives each condition and assignment a line, since their order is free.
terms() {
  sed -E -e "s/, 'YYYY[^']*'\)/)/g" \
    -e "s/(:[0-9]{2}\.([0-9]*[1-9])?)0*([' ])/\1\3/g" \
    -e "s/(:[0-9]{2})\.([' ])/\1\2/g" \
    -e "s/'(-?)0\.([0-9]+)'/'\1.\2'/g" \
    -e 's/ and ROWNUM = 1//; s/;$//' |
    awk '{
      clause = "row"
      gsub(/ set "/, "\nset\n\""); gsub(/ where "/, "\nwhere\n\""); gsub(/(, | and )"/, "\n\"")
      count = split($0, lines, "\n")
      for (i = 1; i <= count; i++) {
        if (lines[i] == "set" || lines[i] == "where") clause = lines[i]
        else printf "change %06d %s %s\n", NR, clause, lines[i]
      }
    }' | sort
}

changes=$(logminer "$1" | wc -l)
if ((changes == 0)); then
  echo "LogMiner shows no changes, so nothing was compared." >&2
  exit 1
fi
if ! diff <(logminer "$1" | terms) <(redolent "$2" | terms); then
  echo "DIFFERENT: lines with < are LogMiner's, and lines with > are Redolent's." >&2
  exit 1
fi
echo "LogMiner and Redolent agree on all $((changes)) changes."
