// A cluster manager that only waits for executors, which the test starts itself.
// Spark's own `local-cluster` would serve a master's and a worker's web pages, which no setting turns off.

import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.*;
import org.apache.spark.scheduler.cluster.CoarseGrainedSchedulerBackend;

public class BareCluster implements ExternalClusterManager {
    public boolean canCreate(String master) {
        return master.equals("bare");
    }

    public TaskScheduler createTaskScheduler(SparkContext context, String master) {
        return new TaskSchedulerImpl(context);
    }

    public SchedulerBackend createSchedulerBackend(SparkContext context, String master, TaskScheduler tasks) {
        return new CoarseGrainedSchedulerBackend((TaskSchedulerImpl) tasks, context.env().rpcEnv());
    }

    public void initialize(TaskScheduler tasks, SchedulerBackend backend) {
        ((TaskSchedulerImpl) tasks).initialize(backend);
    }
}
