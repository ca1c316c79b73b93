// The DOM's SVG elements under the names of react-native-svg, which does not bundle for the web.
export const Svg = "svg";
export const Defs = "defs";
export const G = "g";
export const Path = "path";
export const Rect = "rect";
export const Circle = "circle";
export const LinearGradient = "linearGradient";
export const RadialGradient = "radialGradient";
export const Stop = "stop";
