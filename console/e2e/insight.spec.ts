import { button, createSales, expect, field, figure, rowsOf, screenshot, sql, tab, test, total } from "./rowan";

test.beforeAll(({ request }) => createSales(request, "shop"));

test("a view is built from splits, measures, filters and a time range, and its URL brings it back", async ({
  page,
}) => {
  await page.goto("/#/explore?table=shop");
  await field(page, "Add a split").selectOption("city");
  await field(page, "Add a measure").selectOption("Sum of amount");
  await expect(rowsOf(page, "Groups").first().getByRole("cell")).toHaveText(["Lyon", "1,920", "19,200"]);

  await button(page, "Add a filter").click();
  await field(page, "Condition").selectOption("is not");
  await field(page, "Lyon").check();
  await screenshot(page, "explore-filter");
  await button(page, "Apply").click();
  await field(page, "Time range").selectOption("Latest day");
  await expect(total(page, "Rows")).toHaveText("144");

  await page.reload();
  await expect(total(page, "Sum of amount")).toHaveText("840");
  await expect(rowsOf(page, "Groups")).toContainText(["Graz", "Cork", "Bern"]);
  await button(page, "Cork").click();
  await expect(total(page, "Rows")).toHaveText("48");
  await page.goBack();
  await expect(total(page, "Rows")).toHaveText("144");
});

test("dragging across a chart zooms in", async ({ page }) => {
  await page.goto("/#/explore?table=shop");
  const chart = page.getByRole("img", { name: "Rows over time" });
  await expect(chart).toContainText("Mar");
  await chart.dragTo(chart, { sourcePosition: { x: 300, y: 100 }, targetPosition: { x: 600, y: 100 }, steps: 4 });

  await expect(field(page, "From (UTC)")).toHaveValue(/^2025-03-0[56]/);
  await expect(field(page, "Before")).toHaveValue(/^2025-03-1[12]/);
  await expect(total(page, "Rows")).toHaveText(/^1,[34]\d0$/);
  await screenshot(page, "explore-zoomed");
});

test("a table shows its schema, its segments on a timeline, and its views", async ({ page, request }) => {
  await sql(
    request,
    `CREATE MATERIALIZED VIEW shop_daily AS
    SELECT TIME_FLOOR(__time, 'P1D') AS __time, city, SUM(amount) AS amount FROM shop GROUP BY 1, 2`,
  );
  await page.goto("/#/tables");
  await expect(rowsOf(page, "Tables").filter({ hasText: "2025-03-01 to 2025-03-21" }).first()).toContainText("4,800");
  await screenshot(page, "tables");
  await page.getByRole("link", { name: "shop", exact: true }).click();
  await expect(rowsOf(page, "Columns")).toHaveText([/__timeTIMESTAMP/, /cityVARCHAR/, /unitsBIGINT/, /amountDOUBLE/]);
  await screenshot(page, "table-schema");

  await tab(page, "Segments").click();
  await expect(rowsOf(page, "Segments")).toHaveCount(20);
  await page.getByRole("button", { name: "2025-03-04 to 2025-03-05: 1 segment, 240 rows" }).click();
  await expect(rowsOf(page, "Segments")).toHaveText([/^2025-03-04/]);
  await screenshot(page, "table-segments");

  await tab(page, "Views").click();
  await expect(figure(page, "Rollup ratio")).toHaveText("60×");
  await screenshot(page, "table-views");
});

test("a dropped table is brought back from its history", async ({ page, request }) => {
  await sql(request, "INSERT INTO lost SELECT * FROM shop WHERE city = 'Bern' PARTITIONED BY ALL");
  await sql(request, "DROP TABLE lost");
  await page.goto("/#/tables");
  await rowsOf(page, "Dropped tables").getByRole("link", { name: "lost" }).click();
  await button(page, "Undo").first().click();
  await page.getByRole("dialog").getByRole("button", { name: "Undo" }).click();

  await expect(figure(page, "Stored rows")).toHaveText("480");
});
