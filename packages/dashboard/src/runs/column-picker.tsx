import { change } from "../address/history.js";
import type { View } from "../address/view.js";
import { Picker } from "../parts/picker.js";
import type { Column } from "./columns.js";

interface Props {
  all: readonly Column[];
  shown: readonly Column[];
  view: View;
  onOpen(): void;
}

export function ColumnPicker({ all, shown, view: { show = [], hide = [] }, onOpen }: Props) {
  const choices = all.map(({ id, title, kind }) => ({
    id,
    name: kind === "setting" ? id : title,
    note: kind === "field" ? "" : kind,
    isOn: shown.some((column) => column.id === id),
  }));
  function toggle(id: string, isOn: boolean): void {
    const without = (ids: string[]): string[] => ids.filter((each) => each !== id);
    change(
      { show: isOn ? [...without(show), id] : without(show), hide: isOn ? without(hide) : [...hide, id] },
      { merge: true },
    );
  }
  return (
    <Picker title="Columns" searchLabel="Find a column" choices={choices} onToggle={toggle} onOpen={onOpen} />
  );
}
