import { readFile } from "node:fs/promises";
import { type APIRequestContext, test as base, expect, type Page } from "@playwright/test";

export { expect };

/** Every test also fails on a script error, a breach of the security policy, a pop-up or a request to another site. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => !request.url().includes(`${baseURL}/`) && faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** Saves the page in both themes, if ROWAN_SCREENSHOTS names a folder. */
export async function screenshot(page: Page, name: string) {
  const folder = process.env.ROWAN_SCREENSHOTS;
  for (const colorScheme of folder ? (["dark", "light"] as const) : []) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    await page.screenshot({ path: `${folder}/${name}-${colorScheme}.png`, animations: "disabled" });
  }
}

export async function sql(request: APIRequestContext, query: string): Promise<unknown[][]> {
  const reply = await request.post("/druid/v2/sql", { data: { query, resultFormat: "array" }, timeout: 0 });
  expect(reply.ok(), await reply.text()).toBe(true);
  return reply.json();
}

const CITIES = ["Bern", "Cork", "Graz", "Lyon"];

/** Hourly rows for the first 20 days of March 2025. The nth city has n rows an hour, each of n units at 2.5. */
export function salesCsv(): string {
  const lines = ["sold_at,city,units,amount"];
  for (let hour = 0; hour < 480; hour++) {
    CITIES.forEach((city, index) => {
      for (let minute = 0; minute <= index; minute++) {
        const time = new Date(Date.UTC(2025, 2, 1, hour, minute)).toISOString();
        lines.push(`${time},${city},${index + 1},${2.5 * (index + 1)}`);
      }
    });
  }
  return lines.join("\n");
}

export async function createSales(request: APIRequestContext, table: string) {
  await sql(
    request,
    `REPLACE INTO ${table} OVERWRITE ALL
    SELECT TIME_PARSE(sold_at) AS __time, city, units, amount
    FROM TABLE(inline(data => ARRAY['${salesCsv()}'], format => 'csv', findColumnsFromHeader => true))
      (sold_at VARCHAR, city VARCHAR, units BIGINT, amount DOUBLE)
    PARTITIONED BY DAY`,
  );
}

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

export const tab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true });

export const field = (page: Page, name: string) => page.getByLabel(name, { exact: true }).filter({ visible: true });

export const visit = (page: Page, screen: string) =>
  page.getByRole("navigation").getByRole("link", { name: screen }).click();

export const rowsOf = (page: Page, list: string) =>
  page.getByRole("table", { name: list, exact: true }).locator("tbody tr");

export const figure = (page: Page, name: string) =>
  page.locator(`dt:text-is("${name}") + dd`).filter({ visible: true });

export const total = (page: Page, measure: string) =>
  page.getByRole("region", { name: measure, exact: true }).locator(".total");

export async function dropFile(page: Page, name: string, content: string) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.content], file.name));
      return transfer;
    },
    { name, content },
  );
  await page.getByText("Drop a file here").dispatchEvent("drop", { dataTransfer });
}

export async function run(page: Page, statement: string) {
  await field(page, "SQL").fill(statement);
  await button(page, "Run").click();
}

export async function downloaded(page: Page, format: "CSV" | "JSON"): Promise<string> {
  const download = page.waitForEvent("download");
  await button(page, `Download ${format}`).click();
  return readFile(await (await download).path(), "utf8");
}
