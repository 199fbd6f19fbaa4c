import {
  button,
  dropFile,
  expect,
  field,
  figure,
  rowsOf,
  run,
  salesCsv,
  screenshot,
  tab,
  test,
  total,
  visit,
} from "./rowan";

test("a newcomer goes from an empty Rowan, by a dropped file, to a chart, a mistake and its undo", async ({ page }) => {
  await page.goto("/");
  await expect(page.getByText("No tables yet")).toBeVisible();
  await screenshot(page, "empty");
  await page.getByRole("link", { name: "Load data" }).click();
  await expect(page.getByText("Drop a file here")).toBeVisible();
  await screenshot(page, "load-source");

  await dropFile(page, "sales.csv", salesCsv());
  await expect(page.getByRole("gridcell")).toContainText(["2025-03-01 00:00:00", "Bern", "1", "2.5"]);
  await expect(field(page, "Time column")).toHaveValue("sold_at");
  await button(page, "Load the rows").click();
  await expect(figure(page, "Stored")).toHaveText("4,800");

  await page.getByRole("link", { name: "Explore the table" }).click();
  await expect(total(page, "Rows")).toHaveText("4,800");
  await expect(page.getByRole("img", { name: "Rows over time" })).toContainText("Mar");

  await visit(page, "Query");
  await run(page, "DELETE FROM sales WHERE city = 'Lyon'");
  await expect(page.getByRole("gridcell", { name: "SUCCESS" })).toBeVisible();

  await visit(page, "Tables");
  await expect(rowsOf(page, "Tables")).toContainText(["2,880"]);
  await page.getByRole("link", { name: "sales" }).click();
  await tab(page, "History").click();
  const newest = rowsOf(page, "History").first();
  await expect(newest.getByRole("cell")).toContainText(["Delete", "4,800", "2,880", "-1,920"]);
  await newest.getByRole("button", { name: "Undo" }).click();
  await expect(rowsOf(page, "Totals").last().getByRole("cell")).toHaveText([
    "Sum of amount",
    "36,000",
    "16,800",
    "-19,200",
  ]);
  await screenshot(page, "undo");
  await page.getByRole("dialog").getByRole("button", { name: "Undo" }).click();
  await expect(figure(page, "Stored rows")).toHaveText("4,800");
  await expect(rowsOf(page, "History")).toContainText(["Undo of", "Delete, undone", "Append"]);
  await screenshot(page, "history");
});
