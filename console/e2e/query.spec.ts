import { button, createSales, downloaded, expect, field, run, screenshot, sql, tab, test, visit } from "./rowan";

const BY_CITY = "SELECT city, SUM(units) AS units\nFROM orders\nGROUP BY 1\nORDER BY 1";

test.beforeAll(({ request }) => createSales(request, "orders"));
test.beforeEach(({ page }) => page.goto("/#/query"));

test("names complete from the schema, and the keyboard runs the query", async ({ page }) => {
  await expect(button(page, "orders")).toBeVisible();
  await field(page, "SQL").pressSequentially("SELECT MAX(units) FROM ord");
  await page.getByRole("option", { name: "orders" }).click();
  await page.keyboard.type(" WHERE cit");
  await expect(page.getByRole("option").first()).toHaveText("cityVARCHAR");
  await screenshot(page, "query-completion");
  await page.getByRole("option").first().click();
  await page.keyboard.type(" = 'Graz'");
  await page.keyboard.press("ControlOrMeta+Enter");

  await expect(field(page, "SQL")).toHaveText(`SELECT MAX(units) FROM "orders" WHERE "city" = 'Graz'`);
  await expect(page.getByRole("gridcell")).toHaveText(["3"]);
});

test("an error is marked where it is, for a run and for a plan", async ({ page }) => {
  await run(page, "SELECT city,\n  untis FROM orders");
  await expect(page.getByRole("alert")).toContainText("Column 'untis' not found");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("untis");
  await screenshot(page, "query-error");

  await field(page, "SQL").fill("SELECT ctiy FROM orders");
  await button(page, "Explain").click();
  await expect(page.locator(".cm-lintRange-error")).toHaveText("ctiy");
});

test("a result shows as a table, a chart and a plan, and outlives a visit elsewhere", async ({ page }) => {
  await run(page, BY_CITY);
  await expect(page.getByRole("gridcell")).toHaveText(["Bern", "480", "Cork", "1920", "Graz", "4320", "Lyon", "7680"]);
  await screenshot(page, "query-table");
  await tab(page, "Chart").click();
  await visit(page, "Tasks");
  await visit(page, "Query");
  await expect(page.getByRole("img", { name: "Chart of the result" })).toContainText("Lyon");
  await screenshot(page, "query-chart");
  await tab(page, "Plan").click();
  await expect(page.getByRole("list", { name: "Operators" })).toContainText("Scan orders");
  await screenshot(page, "query-plan");

  await field(page, "SQL").fill("SELECT 1");
  await page.reload();
  await tab(page, "History").click();
  await screenshot(page, "query-history");
  await page.getByRole("button", { name: "4 rows in" }).click();
  await expect(field(page, "SQL")).toHaveText(BY_CITY, { useInnerText: true });
});

test("a download has the rows that were too many to show, and every digit", async ({ page }) => {
  await run(page, "SELECT 9007199254740993 AS id FROM orders, (VALUES 1, 2, 3)");
  await expect(page.getByText("First 10,000 rows")).toBeVisible();
  await expect(page.getByRole("gridcell").first()).toHaveText("9007199254740993");

  expect(await downloaded(page, "CSV")).toBe(`\uFEFFid\r\n${"9007199254740993\r\n".repeat(14_400)}`);
});

test("a long query is cancelled", async ({ page }) => {
  await run(page, "SELECT MAX(SIN(a.amount * b.amount + c.amount)) FROM orders a, orders b, orders c");
  await expect(page.getByText("Running")).toBeVisible();
  const cancelled = page.waitForRequest((request) => request.method() === "DELETE");
  await button(page, "Cancel").click();

  await cancelled;
  await expect(page.getByRole("heading", { name: "Cancelled" })).toBeVisible();
  await expect(button(page, "Run")).toBeEnabled();
});

test("a link fills the editor and runs nothing", async ({ page, request }) => {
  await page.goto(`/#/query?sql=${encodeURIComponent("DROP TABLE orders")}`);

  await expect(field(page, "SQL")).toHaveText("DROP TABLE orders");
  await expect(page.getByText("Ask something")).toBeVisible();
  expect(await sql(request, "SELECT COUNT(*) FROM orders")).toEqual([[4800]]);
});
