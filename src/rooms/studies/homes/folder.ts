import { Turns } from "../../../jobs/turns.ts";
import { foldersIn } from "../../../store/studies.ts";
import { Cabinet } from "../cabinet.ts";
import { type Filed, filedIn, type Home, textOf } from "../home.ts";

/** The studies of a data folder, which one server has to itself. All work is done in place. */
export async function openFolderHome(data: string): Promise<Home> {
  const [cabinet, all, turns] = [new Cabinet(data), new Map<string, Filed>(), new Turns()];
  for (const [id, text] of await foldersIn(data)) {
    if (text === null) await cabinet.remove(id);
    else all.set(id, filedIn(text));
  }
  return {
    cabinet,
    find: async (id) => all.get(id),
    list: async (only) => [...all.values()].filter(({ errand }) => errand || !only),
    add: (filed, fill) =>
      turns.take(filed.id, async () => {
        if (all.has(filed.id)) return;
        try {
          await fill(await cabinet.make(filed.id));
          await cabinet.write(filed.id, "study.json", textOf(filed));
          all.set(filed.id, filed);
        } catch (error) {
          await cabinet.remove(filed.id);
          throw error;
        }
      }),
    async change(id, how, dropping) {
      const before = all.get(id);
      const changes = before && how(before);
      if (!before || !changes) return before;
      const filed = { ...before, ...changes };
      all.set(id, filed);
      await turns.take(id, async () => {
        if (all.has(id) && textOf(filed) !== textOf(before)) await cabinet.write(id, "study.json", textOf(filed));
        if (dropping) await cabinet.remove(id, dropping);
      });
      return filed;
    },
    async remove(id, first) {
      if (!all.delete(id)) return;
      await first();
      // A repeat of its order may have made it again.
      await turns.take(id, async () => all.has(id) || cabinet.remove(id));
    },
    reading: (_, work) => work(),
    writing: ({ id }, work) => turns.take(id, work),
    lend: async () => ({ cabinet, save: async () => {}, close: async () => {} }),
    tidy: async () => {},
    close: () => turns.settled(),
  };
}
