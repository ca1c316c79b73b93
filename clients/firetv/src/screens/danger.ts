import type { Screen } from "@rollroom/client";
import { type RefObject, useLayoutEffect, useRef, useState } from "react";
import type { View } from "react-native";
import { usePointer } from "../Stage";

/**
 * Says whether a question's two answers must change places, because the dangerous one, the second, would open under
 * the pointer. With two rows either arrow leads to the other, so the keys work the same.
 */
export function useSwappedAnswers({ id, rows }: Screen): { list: RefObject<View | null>; swapped: boolean } {
  const list = useRef<View>(null);
  const pointer = usePointer();
  const [swapped, setSwapped] = useState(false);
  const isQuestion = rows.length === 2 && rows[1]?.dangerous === true;
  useLayoutEffect(() => {
    const at = isQuestion ? pointer.current : undefined;
    const box = at && list.current?.getBoundingClientRect();
    setSwapped(
      !!box && at.x >= box.left && at.x <= box.right && at.y >= box.top + box.height / 2 && at.y <= box.bottom,
    );
  }, [id, isQuestion, pointer]);
  return { list, swapped };
}
