import java.util.List;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.QueriesApi;
import org.openapitools.client.api.TasksApi;
import org.openapitools.client.model.Aggregator;
import org.openapitools.client.model.CsvFormat;
import org.openapitools.client.model.DataSchema;
import org.openapitools.client.model.DataSource;
import org.openapitools.client.model.Dimension;
import org.openapitools.client.model.EqualsFilter;
import org.openapitools.client.model.Filter;
import org.openapitools.client.model.GroupByQuery;
import org.openapitools.client.model.IndexSpec;
import org.openapitools.client.model.IndexTask;
import org.openapitools.client.model.InlineSource;
import org.openapitools.client.model.InputFormat;
import org.openapitools.client.model.InputSource;
import org.openapitools.client.model.Intervals;
import org.openapitools.client.model.IoConfig;
import org.openapitools.client.model.NativeQuery;
import org.openapitools.client.model.NumericAggregator;
import org.openapitools.client.model.SqlParameter;
import org.openapitools.client.model.SqlRequest;
import org.openapitools.client.model.Task;
import org.openapitools.client.model.TaskStatus;
import org.openapitools.client.model.TimestampSpec;

/** Uses nothing but the generated client. It takes Rowan's URL and CSV text, and prints what it is answered. */
final class LoadAndQuery {
    public static void main(String[] arguments) throws Exception {
        ApiClient client = new ApiClient();
        client.updateBaseUri(arguments[0]);
        load(new TasksApi(client), arguments[1]);
        query(new QueriesApi(client));
    }

    private static void load(TasksApi tasks, String csv) throws Exception {
        String id = tasks.submitTask(new Task(new IndexTask().type(IndexTask.TypeEnum.INDEX_PARALLEL)
                .spec(new IndexSpec()
                        .dataSchema(new DataSchema().dataSource("sales")
                                .timestampSpec(new TimestampSpec().column("time"))
                                .addMetricsSpecItem(units(NumericAggregator.TypeEnum.LONG_SUM)))
                        .ioConfig(new IoConfig()
                                .inputSource(new InputSource(
                                        new InlineSource().type(InlineSource.TypeEnum.INLINE).data(csv)))
                                .inputFormat(new InputFormat(
                                        new CsvFormat().type(CsvFormat.TypeEnum.CSV).findColumnsFromHeader(true)))))))
                .getTask();
        while (tasks.getTaskStatus(id).getStatus().getStatus() == TaskStatus.StatusEnum.RUNNING) {
            Thread.sleep(50);
        }
        System.out.println(tasks.getTaskStatus(id).getStatus().getStatus() + " " + tasks.getTaskReports(id)
                .getIngestionStatsAndErrors().getPayload().getRowStats().get("buildSegments").getProcessed());
    }

    private static void query(QueriesApi queries) throws ApiException {
        System.out.println(queries.querySql(new SqlRequest()
                .query("SELECT SUM(units) AS units FROM sales WHERE city = ?")
                .addParametersItem(new SqlParameter().type("VARCHAR").value("Bern"))));
        System.out.println(queries.queryNative(new NativeQuery(new GroupByQuery()
                .queryType(GroupByQuery.QueryTypeEnum.GROUP_BY)
                .dataSource(new DataSource("sales"))
                .intervals(new Intervals(List.of("2025/2026")))
                .filter(new Filter(new EqualsFilter().type(EqualsFilter.TypeEnum.EQUALS)
                        .column("city").matchValueType("STRING").matchValue("Bern")))
                .addDimensionsItem(new Dimension("city"))
                .addAggregationsItem(units(NumericAggregator.TypeEnum.LONG_MAX))), null));
        try {
            queries.querySql(new SqlRequest().query("SELECT nothing FROM sales"));
        } catch (ApiException refusal) {
            System.out.println(refusal.getCode());
        }
    }

    private static Aggregator units(NumericAggregator.TypeEnum type) {
        return new Aggregator(new NumericAggregator().type(type).name("units").fieldName("units"));
    }
}
