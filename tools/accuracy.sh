#!/usr/bin/env bash
# accuracy.sh PROGRAM: prints configs/technology/accuracy.csv, the errors that comparisons and
# reports quote. It judges the shipped tables against the stored syntheses, and runs no tool.
set -euo pipefail

echo technology,figure,designs,median_error,worst_error
for designs in --held-out --devices; do
  # The last table of each output is its summary. What is not held out has a comma in its name.
  env PATH=/nowhere "$1" characterize "$designs" |
    LC_ALL=C awk -F ' *[|] *' '
      summary && $2 !~ /^-|,/ && $3 != "logic_cells" {
        printf "%s,%s,%d,%.3f,%.3f\n", $2, $3, $4, $5 / 100, $6 / 100
      }
      $2 == "Technology" { summary = 1 }'
done
