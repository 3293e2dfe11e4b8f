#include "model/base/Hashing.h"
#include "tests/bench/Files.h"
#include "tests/bench/Target.h"
#include "widgets/common/Theme.h"
#include "widgets/viewport/ViewportWidget.h"

#include <QApplication>
#include <QSettings>

#include <cstdio>
#include <map>

namespace marey::bench {

std::vector<Target> &targets()
{
    static std::vector<Target> all;
    return all;
}

namespace {

class Reporter : public benchmark::ConsoleReporter
{
public:
    Reporter() : ConsoleReporter(OO_None) {}

    void ReportRuns(const std::vector<Run> &runs) override
    {
        ConsoleReporter::ReportRuns(runs);
        for (const Run &run : runs) {
            const std::string name =
                run.run_name.function_name + (run.run_name.args.empty() ? "" : '/' + run.run_name.args);
            if (!run.error_occurred)
                m_runs.insert_or_assign(name, run);
        }
    }

    /// Returns how many were missed.
    int printTargets() const
    {
        int missed = 0;
        std::printf("\n");
        for (const Target &target : targets()) {
            const bool standsAlone = target.denominator.empty();
            if (!m_runs.contains(target.numerator) || !(standsAlone || m_runs.contains(target.denominator)))
                continue;
            const double ratio = result(target.numerator, target.counter) /
                                 (standsAlone ? 1 : result(target.denominator, target.counter));
            const bool atMost = target.bound == Bound::AtMost;
            const bool met = atMost ? ratio <= target.limit : ratio >= target.limit;
            std::printf("%-6s  %9.4g  (at %-5s %-5g)  %s\n", met ? "met" : "MISSED", ratio, atMost ? "most" : "least",
                        target.limit, target.claim.c_str());
            missed += met ? 0 : 1;
        }
        return missed;
    }

private:
    double result(const std::string &name, const std::string &counter) const
    {
        const Run &run = m_runs.at(name);
        return counter.empty() ? run.real_accumulated_time / static_cast<double>(run.iterations)
                               : run.counters.at(counter).value;
    }

    std::map<std::string, Run> m_runs;
};

} // namespace

} // namespace marey::bench

int main(int argc, char **argv)
{
    marey::avoidWideHashing();
    benchmark::Initialize(&argc, argv);
    marey::viewport::prepareOpenGL();
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("marey");
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, marey::bench::scratch("settings"));
    marey::common::applyTheme();
    marey::bench::Reporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
    return reporter.printTargets() == 0 ? 0 : 1;
}
