#include "model/io/bvh/Rate.h"

#include "model/base/Timing.h"
#include "model/io/Numbers.h"

#include <algorithm>
#include <cmath>

namespace marey::io::bvh {

namespace {

/// Many programs keep the time in a float, and print more digits than it has.
constexpr double floatError = 6e-8;

int significantDigits(std::string_view text)
{
    text = text.substr(0, text.find_first_of("eE"));
    text.remove_prefix(std::min(text.find_first_of("123456789"), text.size()));
    return static_cast<int>(std::ranges::count_if(text, [](char c) { return c >= '0' && c <= '9'; }));
}

double simplestRate(double time, int digits)
{
    const double exact = 1 / time;
    if (std::abs(exact - std::round(exact)) < 1e-12 * exact)
        return std::round(exact);
    // A lone digit, as in 0.3, was chosen and not rounded.
    if (digits < 2)
        return exact;
    const double lastPlace = std::pow(10, std::floor(std::log10(time)) - digits + 1);
    const auto fits = [&](double rate) {
        const double error = 1 / rate - time;
        return std::abs(error) <= floatError * time || (error >= -lastPlace / 2 && error < lastPlace);
    };
    for (const double rate : {30.0, 60.0, 120.0, 24.0, 240.0, 90.0, 29.97, 59.94, 23.976, 119.88}) {
        if (fits(rate))
            return rate;
    }
    for (const double steps : {1, 10, 100, 1000}) {
        if (const double rate = std::round(exact * steps) / steps; fits(rate))
            return rate;
    }
    const double television = std::round(exact * 1.001) * 1000 / 1001;
    return fits(television) ? television : exact;
}

} // namespace

std::optional<double> rateOf(std::string_view frameTime)
{
    std::vector<double> numbers;
    // A decimal comma may have no digit before it.
    const std::string text = (frameTime.starts_with(',') ? "0" : "") + std::string(frameTime);
    if (!readNumbers(text, numbers).isEmpty() || numbers.size() != 1 || numbers[0] <= 0)
        return std::nullopt;
    const double rate = simplestRate(numbers[0], significantDigits(text));
    return validFps.contains(rate) ? std::optional(rate) : std::nullopt;
}

} // namespace marey::io::bvh
