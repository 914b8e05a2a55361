/** Records the {@code SystemTimer} of Kafka's broker. */
@NullMarked
package dev.tickswap.agent.source.kafka;

import org.jspecify.annotations.NullMarked;
