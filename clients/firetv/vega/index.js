import "./src/textEncoding";
import { AppRegistry } from "react-native";
import { name } from "./app.json";
import { Root } from "./src/Root";

AppRegistry.registerComponent(name, () => Root);
