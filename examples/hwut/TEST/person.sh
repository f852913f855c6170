#!/bin/sh
# Three days, an hour at a time.
if [ "$1" = --hwut-info ]; then
  echo "Person: sleeps and works;"
  echo "CHOICES: regular, overtime;"
  echo "LOGIC: person.tlr;"
  exit
fi

leaves=16
[ "$1" = overtime ] && leaves=19
state=BED
tiredness=6
for hour in $(seq 0 71); do
  case $((hour % 24)) in
    6) state=HOME; echo "$hour: BUZZ;" ;;
    7) state=WORK ;;
    "$leaves") state=HOME ;;
    22) state=BED ;;
  esac
  case $state in
    BED) tiredness=$((tiredness > 1 ? tiredness - 2 : 0)) ;;
    WORK) tiredness=$((tiredness + 1)) ;;
  esac
  echo "$hour: $state(tiredness=$tiredness);"
done
