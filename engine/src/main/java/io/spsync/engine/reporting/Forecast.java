package io.spsync.engine.reporting;

import io.spsync.engine.Discovery;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What a dry run says about a list, as its parts are gathered.
 *
 * @param changes what a run would do, in sentences
 * @param dailyUnitsAnItem the quota that keeping each item current takes in a day
 */
public record Forecast(List<String> changes, List<Discovery.Copied> copied, AtomicLong dailyUnitsAnItem) {}
