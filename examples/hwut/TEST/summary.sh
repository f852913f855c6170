#!/bin/sh
if [ "$1" = --hwut-info ]; then
  echo "Person: hours in each state;"
  exit
fi

echo "## This line is ignored: $(date)"
echo "run (($$))"
echo "||||"
sh person.sh regular | sed -n 's/.* \([A-Z]*\)(.*/\1/p' | sort | uniq -c
echo "||||"
