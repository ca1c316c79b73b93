#!/usr/bin/env bash
# Draws costs.svg with gnuplot, from the first table of performance.md.
set -euo pipefail
cd "$(dirname "$0")"
rows() { sed -nE 's/^\| (Bare relay|Rollroom|Centrifuge) \| ([0-9.]+) µs.*\| ([0-9.]+) KiB.*/"\1" \2 \3/p' ../performance.md; echo e; }

gnuplot <<END
set terminal svg size 680,260 font "sans-serif,13" background "white"
set output "costs.svg"
set multiplot layout 1,2
set style fill solid
set boxwidth 0.6
set yrange [0:*]
set offsets 0.5, 0.5, 0, 0
set grid ytics
unset key
set title "CPU a key, µs"
plot "-" using 0:2:xtic(1) with boxes lc "#0072b2"
$(rows)
set title "Resident memory a socket, KiB"
plot "-" using 0:3:xtic(1) with boxes lc "#0072b2"
$(rows)
END
