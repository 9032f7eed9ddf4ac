#include "report/html/plot.hpp"

#include <algorithm>
#include <cmath>

namespace clpeak::html {
namespace {

// In the picture's own units.
constexpr double picture_width = 540;
constexpr double picture_height = 320;
constexpr double frame_left = 62;
constexpr double frame_right = picture_width - 24;
constexpr double frame_top = 10;
constexpr double frame_bottom = picture_height - 44;

constexpr size_t most_ticks = 16;

// From 0 to 1, whatever a file held.
double position(const Axis& axis, double value) {
  const double share = axis.tick_ratio > 0
                           ? std::log(value / axis.least) / std::log(axis.most / axis.least)
                           : (value - axis.least) / (axis.most - axis.least);
  return share > 0 ? std::min(share, 1.0) : 0;
}

std::vector<double> ticks_of(const Axis& axis) {
  const double rough = (axis.most - axis.least) / 6;
  const double decade = std::pow(10, std::floor(std::log10(rough)));
  const double step = decade * (rough <= decade       ? 1
                                : rough <= 2 * decade ? 2
                                : rough <= 5 * decade ? 5
                                                      : 10);
  double tick = axis.tick_ratio > 0 ? axis.least : std::ceil(axis.least / step) * step;
  std::vector<double> ticks;
  while (tick <= axis.most * (1 + 1e-9) && ticks.size() < most_ticks) {
    ticks.push_back(tick);
    tick = axis.tick_ratio > 0 ? tick * axis.tick_ratio : tick + step;
  }
  return ticks;
}

std::string label_of(const Axis& axis, double tick) {
  return axis.label ? axis.label(tick) : formatted("{:g}", tick);
}

std::string pair_of(double x, double y) {
  return formatted("{:.1f},{:.1f} ", x, y);
}

Markup text_at(double x, double y, const char* anchor, const std::string& text,
               bool is_upright = false) {
  const std::string transform =
      formatted("translate({:.1f},{:.1f}){}", x, y, is_upright ? " rotate(-90)" : "");
  return tag("text", {{"transform", transform}, {"text-anchor", anchor}}, text);
}

class Frame {
 public:
  Frame(const Axis& across, const Axis& up) : across_(across), up_(up) {}

  Markup grid() const {
    Markup markup;
    std::string rules;
    for (const double tick : ticks_of(across_)) {
      rules += 'M' + pair_of(x_of(tick), frame_top) + pair_of(x_of(tick), frame_bottom);
      markup += text_at(x_of(tick), frame_bottom + 16, "middle", label_of(across_, tick));
    }
    for (const double tick : ticks_of(up_)) {
      rules += 'M' + pair_of(frame_left, y_of(tick)) + pair_of(frame_right, y_of(tick));
      markup += text_at(frame_left - 6, y_of(tick) + 4, "end", label_of(up_, tick));
    }
    return tag("path", {{"class", "grid"}, {"d", rules}}) + markup +
           text_at((frame_left + frame_right) / 2, picture_height - 6, "middle", across_.title) +
           text_at(12, (frame_top + frame_bottom) / 2, "middle", up_.title, true);
  }

  std::string points_of(const Line& line) const {
    std::string points;
    for (const Point& point : line.points) {
      points += pair_of(x_of(point.x), y_of(point.y));
    }
    return points;
  }

 private:
  double x_of(double value) const {
    return std::lerp(frame_left, frame_right, position(across_, value));
  }
  double y_of(double value) const {
    return std::lerp(frame_bottom, frame_top, position(up_, value));
  }

  const Axis& across_;
  const Axis& up_;
};

}  // namespace

Axis logarithmic_axis(std::string title, double least, double most, double tick_ratio) {
  const double lowest = std::floor(std::log(least) / std::log(tick_ratio) + 1e-9);
  const double highest = std::ceil(std::log(most) / std::log(tick_ratio) - 1e-9);
  return {std::move(title), std::pow(tick_ratio, lowest),
          std::pow(tick_ratio, std::max(highest, lowest + 1)), tick_ratio};
}

Markup plot(const std::string& title, const Axis& across, const Axis& up,
            const std::vector<Line>& lines, const std::string& caption) {
  const Frame frame(across, up);
  Markup drawing = frame.grid();
  Markup legend;
  for (const Line& line : lines) {
    const std::string look =
        formatted("colour{}{}{}{}", line.colour, line.is_dashed ? " dashed" : "",
                  line.is_filled ? " filled" : "", line.is_a_dot ? " dot" : "");
    drawing += tag("polyline", {{"class", look}, {"points", frame.points_of(line)}},
                   plain("title", line.label));
    legend += line.label.empty() ? Markup() : plain("li", tag("i", {{"class", look}}) + line.label);
  }
  const std::string box = formatted("0 0 {:.0f} {:.0f}", picture_width, picture_height);
  return plain("figure",
               plain("h3", title) +
                   tag("svg", {{"viewBox", box}, {"role", "img"}, {"aria-label", title}}, drawing) +
                   styled("ul", "legend", legend) + plain("figcaption", caption));
}

}  // namespace clpeak::html
