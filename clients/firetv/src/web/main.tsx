import { createRoot } from "react-dom/client";
import { Text } from "react-native";

createRoot(document.body).render(<Text>Rollroom</Text>);
