import { Circle, Path, Svg } from "#svg";
import type { Plot as PlotState } from "@rollroom/client";
import { type ReactNode, useState } from "react";
import { Pressable, StyleSheet, View } from "react-native";
import { Label } from "../Label";
import { useShell } from "../shell/hooks";
import { COLOURS } from "../theme";

/** The room around the line, in which the marked point's ring fits. */
const INSET = 10;

/** A line through a screen's numbers, as wide as there is room for, with the ends of its scale beside it. */
export function Plot({ plot, height }: { plot: PlotState; height: number }): ReactNode {
  const [width, setWidth] = useState(0);
  const { label, values, low, high, unit, baseline, marked } = plot;
  if (values.length < 2 || high <= low) return null;
  const x = (index: number) => INSET + ((width - 2 * INSET) * index) / (values.length - 1);
  const y = (value: number) => INSET + ((height - 2 * INSET) * (high - value)) / (high - low);
  const rule = (value: number) => `M${INSET} ${y(value)}H${width - INSET}`;
  const line = `M${values.map((value, index) => `${x(index)} ${y(value)}`).join("L")}`;
  const mark = marked !== undefined && marked < values.length && { cx: x(marked), cy: y(values[marked] ?? low) };
  return (
    <View style={styles.panel} testID="plot">
      <View style={styles.heading}>
        <Label size={18} colour={COLOURS.quiet} style={styles.label}>
          {label?.text}
        </Label>
        {mark && <Label bold size={22} colour={COLOURS.gold} testID="plot-marked">{`${values[marked]}${unit}`}</Label>}
      </View>
      <View style={styles.chart} aria-hidden>
        <View style={styles.scale}>
          {[high, low].map((end) => (
            <Label key={end} size={16} colour={COLOURS.quiet}>{`${end}${unit}`}</Label>
          ))}
        </View>
        <View style={[styles.canvas, { height }]} onLayout={({ nativeEvent }) => setWidth(nativeEvent.layout.width)}>
          {width > 0 && (
            <Svg width={width} height={height}>
              <Path d={rule(high) + rule(low)} stroke={COLOURS.raised} strokeWidth={1.5} />
              <Path d={`${line}V${y(baseline ?? low)}H${INSET}z`} fill={COLOURS.gold} fillOpacity={0.14} />
              {baseline !== undefined && <Path d={rule(baseline)} stroke={COLOURS.quiet} strokeDasharray="4 5" />}
              <Path d={line} fill="none" stroke={COLOURS.gold} strokeWidth={3} strokeLinejoin="round" />
              {mark && <Circle {...mark} r={6} fill={COLOURS.text} stroke={COLOURS.panel} strokeWidth={2} />}
            </Svg>
          )}
          {plot.pointable && width > 0 && <Strips count={values.length} x={x} />}
        </View>
      </View>
    </View>
  );
}

/** One invisible strip around each value, so that a tap anywhere finds the nearest. */
function Strips({ count, x }: { count: number; x: (index: number) => number }): ReactNode {
  const shell = useShell();
  const width = x(1) - x(0);
  return Array.from({ length: count }, (_, index) => (
    <Pressable
      key={index}
      testID={`plot-${index}`}
      tabIndex={-1}
      onPress={() => shell.point({ case: "plot", value: index })}
      style={[styles.strip, { left: x(index) - width / 2, width }]}
    />
  ));
}

const styles = StyleSheet.create({
  panel: {
    alignSelf: "stretch",
    padding: 10,
    paddingLeft: 14,
    borderRadius: 14,
    borderWidth: 1,
    borderColor: COLOURS.raised,
    backgroundColor: COLOURS.panel,
  },
  heading: { flexDirection: "row", alignItems: "center", gap: 12, paddingRight: INSET },
  label: { flex: 1 },
  chart: { flexDirection: "row" },
  scale: { justifyContent: "space-between", alignItems: "flex-end" },
  strip: { position: "absolute", top: 0, bottom: 0, outlineWidth: 0 },
  canvas: { flex: 1, minWidth: 0, overflow: "hidden" },
});
