import { type FunctionComponent, memo, type NamedExoticComponent } from "react";

/**
 * Like `memo`, for a component that takes a whole view or screen and draws a part of it. `reads` must list all that it
 * reads of its props. The client keeps the identity of each part that a new view leaves unchanged.
 */
export function memoOn<Props extends object>(
  reads: (props: Props) => unknown[],
  component: FunctionComponent<Props>,
): NamedExoticComponent<Props> {
  return memo(component, (before, after) => {
    const known = reads(before);
    return reads(after).every((part, index) => part === known[index]);
  });
}
