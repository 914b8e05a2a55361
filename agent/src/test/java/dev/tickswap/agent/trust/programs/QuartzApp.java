package dev.tickswap.agent.trust.programs;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.quartz.JobBuilder.newJob;
import static org.quartz.SimpleScheduleBuilder.simpleSchedule;
import static org.quartz.TriggerBuilder.newTrigger;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Properties;
import org.quartz.Job;
import org.quartz.JobDetail;
import org.quartz.JobExecutionContext;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.Trigger;
import org.quartz.TriggerKey;
import org.quartz.impl.StdSchedulerFactory;
import org.quartz.listeners.TriggerListenerSupport;
import org.quartz.utils.ConnectionProvider;
import org.quartz.utils.DBConnectionManager;

/** Uses a Quartz scheduler of one thread, with its triggers in memory or in a database. */
public final class QuartzApp implements TimerLibraries.App {
    private static final String DATABASE = "jdbc:h2:mem:quartz;DB_CLOSE_DELAY=-1";
    private static final long FAR = HOURS.toMillis(1);
    private static final int FAR_TRIGGERS = 10;

    private final Tally tally = new Tally();
    private final String name;
    private final Scheduler scheduler;
    private final Trigger early;
    private volatile int misfires;

    QuartzApp(String name, boolean inDatabase) throws Exception {
        this.name = name;
        Properties settings = new Properties();
        settings.setProperty("org.quartz.scheduler.instanceName", name);
        settings.setProperty("org.quartz.threadPool.threadCount", "1");
        settings.setProperty("org.quartz.jobStore.misfireThreshold", "60000");
        if (inDatabase) {
            DBConnectionManager.getInstance().addConnectionProvider("h2", new Database());
            settings.setProperty("org.quartz.jobStore.class", "org.quartz.impl.jdbcjobstore.JobStoreTX");
            settings.setProperty("org.quartz.jobStore.dataSource", "h2");
        }
        scheduler = new StdSchedulerFactory(settings).getScheduler();
        scheduler.getContext().put("app", this);
        scheduler.getListenerManager().addTriggerListener(new Misfires());
        early = add(Tick.class, FAR, simpleSchedule());
        scheduler.start();
    }

    private abstract static class Counted implements Job {
        @Override
        public void execute(JobExecutionContext context) {
            try {
                run((QuartzApp) context.getScheduler().getContext().get("app"));
            } catch (SchedulerException e) {
                throw new IllegalStateException(e);
            }
        }

        void run(QuartzApp app) throws SchedulerException {
            app.tally.fired.incrementAndGet();
        }
    }

    public static final class Tick extends Counted {}

    public static final class Late extends Counted {}

    public static final class Missed extends Counted {}

    public static final class Slow extends Counted {
        @Override
        void run(QuartzApp app) throws SchedulerException {
            app.add(Late.class, 0, simpleSchedule());
            app.tally.dawdle();
        }
    }

    public static final class Broken extends Counted {
        @Override
        void run(QuartzApp app) {
            app.tally.fail();
        }
    }

    @Override
    public void run() throws Exception {
        tally.cancel(scheduler.unscheduleJob(early.getKey()));
        add(Slow.class, 0, simpleSchedule());
        Tally.until(() -> tally.fired.get() == 2);
        add(Tick.class, 0, simpleSchedule().withIntervalInMilliseconds(10).withRepeatCount(4));
        add(Broken.class, 0, simpleSchedule().withIntervalInMilliseconds(10).withRepeatCount(1));
        Tally.until(() -> tally.fired.get() == 9);

        // It is an hour late, and is dropped. A resume makes the database store look at it at once.
        Trigger missed =
                add(Missed.class, -FAR, simpleSchedule().withMisfireHandlingInstructionNextWithRemainingCount());
        scheduler.pauseTrigger(missed.getKey());
        scheduler.resumeTrigger(missed.getKey());
        Tally.until(() -> misfires > 0);

        List<TriggerKey> far = new ArrayList<>();
        for (int i = 0; i < FAR_TRIGGERS; i++) {
            far.add(add(Tick.class, FAR, simpleSchedule().withIntervalInHours(1).repeatForever())
                    .getKey());
        }
        tally.add(scheduler.rescheduleJob(far.get(0), trigger(FAR, simpleSchedule())));
        tally.cancel(scheduler.deleteJob(scheduler.getTrigger(far.get(1)).getJobKey()));
        // Eight are left for this call. The ninth cancel was the trigger that was replaced.
        Tally.result("all were still there", scheduler.unscheduleJobs(far));
        tally.cancelled.addAndGet(FAR_TRIGGERS - 1);

        scheduler.shutdown(true);
        Tally.result("misfires", misfires);
        tally.print(name);
    }

    private Trigger add(Class<? extends Job> type, long delayMillis, SimpleScheduleBuilder schedule)
            throws SchedulerException {
        JobDetail job = newJob(type).build();
        Trigger trigger = trigger(delayMillis, schedule);
        scheduler.scheduleJob(job, trigger);
        return tally.add(trigger);
    }

    private static Trigger trigger(long delayMillis, SimpleScheduleBuilder schedule) {
        return newTrigger()
                .startAt(new Date(System.currentTimeMillis() + delayMillis))
                .withSchedule(schedule)
                .build();
    }

    private final class Misfires extends TriggerListenerSupport {
        @Override
        public String getName() {
            return "misfires";
        }

        @Override
        public synchronized void triggerMisfired(Trigger trigger) {
            misfires++;
        }
    }

    private static final class Database implements ConnectionProvider {
        Database() throws SQLException {
            try (Connection connection = getConnection();
                    Statement statement = connection.createStatement()) {
                statement.execute("RUNSCRIPT FROM 'classpath:org/quartz/impl/jdbcjobstore/tables_h2.sql'");
            }
        }

        @Override
        public Connection getConnection() throws SQLException {
            return DriverManager.getConnection(DATABASE);
        }

        @Override
        public void initialize() {}

        @Override
        public void shutdown() {}
    }
}
