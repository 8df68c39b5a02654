import { failureOf, pathOf } from "../../shared/api.ts";

export async function resultOf<Result>(study: string): Promise<Result> {
  const file = pathOf("GET /api/studies/{study}/files/{file}", { params: { study, file: "result.json" } });
  const response = await fetch(file);
  if (!response.ok) throw failureOf((await response.json()).error);
  return response.json();
}
