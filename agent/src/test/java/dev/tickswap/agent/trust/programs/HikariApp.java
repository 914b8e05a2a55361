package dev.tickswap.agent.trust.programs;

import static dev.tickswap.agent.trust.programs.Checks.await;
import static dev.tickswap.agent.trust.programs.Checks.check;
import static dev.tickswap.agent.trust.programs.Checks.expect;
import static java.util.concurrent.TimeUnit.MINUTES;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Queries through a pool of connections, whose housekeeper then tops the pool up. */
final class HikariApp {
    private HikariApp() {}

    static void run() throws SQLException {
        System.setProperty("com.zaxxer.hikari.housekeeping.periodMs", "20");
        var config = new HikariConfig();
        config.setPoolName("orders");
        config.setJdbcUrl("jdbc:h2:mem:orders");
        config.setMaximumPoolSize(3);
        config.setMinimumIdle(1);
        config.setLeakDetectionThreshold(MINUTES.toMillis(5));
        try (var source = new HikariDataSource(config)) {
            for (int number = 0; number < 20; number++) {
                try (Connection connection = source.getConnection();
                        Statement statement = connection.createStatement();
                        ResultSet result = statement.executeQuery("select 2 * " + number)) {
                    check(result.next(), "a query has a row");
                    expect(result.getInt(1), 2 * number, "a query's result");
                }
            }
            // Nothing but the housekeeper acts on this.
            source.setMinimumIdle(3);
            await(() -> source.getHikariPoolMXBean().getIdleConnections() == 3, "the housekeeper fills the pool");
        }
    }
}
