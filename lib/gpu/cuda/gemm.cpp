#include "gpu/cuda/gemm.hpp"

#include "core/text.hpp"
#include "os/library.hpp"

namespace clpeak::gpu::cuda {
namespace {

using namespace blaslt;

constexpr size_t workspace_bytes = 32 * MiB;

const Functions& lt() {
  static const Functions functions = [] {
    // A library of a newer generation than the driver would load, and then fail.
    int version = 0;
    driver().version(&version);
    const char* newest = version >= 13000 ? "libcublasLt.so.13" : "libcublasLt.so.12";
    const os::Library library({newest, "libcublasLt.so.12", "libcublasLt.so.11", "libcublasLt.so"},
                              "install cuBLAS from the CUDA toolkit, where the loader finds it");
    Functions loaded;
#define CLPEAK_LOAD(name, symbol, parameters) library.require(loaded.name, #symbol);
    CLPEAK_BLASLT_FUNCTIONS(CLPEAK_LOAD)
#undef CLPEAK_LOAD
    return loaded;
  }();
  return functions;
}

void check_lt(Status status, const char* action) {
  if (status != 0) {
    throw Failure(status == allocation_failed ? Cause::out_of_memory : Cause::driver,
                  concat("cuBLASLt could not ", action, ": status ", status));
  }
}

template <class Object>
using OwnedLt = std::unique_ptr<Object, Status (*)(Object*)>;

template <class Object, class... Parameters, class... Arguments>
OwnedLt<Object> make(Status (*create)(Object**, Parameters...), Status (*destroy)(Object*),
                     Arguments... arguments) {
  Object* object = nullptr;
  check_lt(create(&object, arguments...), "describe the product");
  return {object, destroy};
}

int library_type(Element element) {
  switch (element) {
    case Element::f64:
      return r64f;
    case Element::f16:
      return r16f;
    case Element::bf16:
      return r16bf;
    case Element::e4m3:
      return r8f_e4m3;
    case Element::e5m2:
      return r8f_e5m2;
    case Element::e2m1:
      return r4f_e2m1;
    case Element::s8:
      return r8i;
    case Element::s32:
      return r32i;
    default:
      return r32f;
  }
}

// How the library adds up, and the bits of 1 in that type.
std::pair<int, uint64_t> compute_type_and_one(const GemmElements& elements) {
  switch (elements.accumulator) {
    case Element::f64:
      return {compute_64f, 0x3ff0000000000000};
    case Element::f16:
      return {compute_16f, 0x3c00};
    case Element::s32:
      return {compute_32i, 1};
    default:
      return {elements.a == Element::tf32 ? compute_tf32 : compute_32f, 0x3f800000};
  }
}

OwnedLt<LayoutObject> make_layout(Element element, uint32_t rows, uint32_t columns) {
  return make(lt().create_layout, lt().destroy_layout, library_type(element), rows, columns, rows);
}

OwnedLt<LayoutObject> operand_layout(Element element, const GemmSpec& spec, uint32_t outer) {
  return spec.along_k ? make_layout(element, spec.k, outer) : make_layout(element, outer, spec.k);
}

struct Product final : Gemm {
  Product(const GemmSpec& spec, const GemmElements& elements)
      : operation(make(lt().create_operation, lt().destroy_operation,
                       compute_type_and_one(elements).first, library_type(elements.accumulator))),
        a(operand_layout(elements.a, spec, spec.m)),
        b(operand_layout(elements.b, spec, spec.n)),
        c(make_layout(elements.c, spec.m, spec.n)),
        one(compute_type_and_one(elements).second) {
    set(spec.along_k ? transpose_a : transpose_b, transposed);
  }

  template <class Value>
  void set(int attribute, Value value) const {
    if (lt().set_operation(operation.get(), attribute, &value, sizeof value) != 0) {
      throw Unsupported("this cuBLASLt is too old for the type");
    }
  }

  // Every block has the same scale, so the library's tiling of scales does not matter.
  void add_scales(const PrimaryContext& context, Stream stream, const GemmSpec& spec) {
    const bool mx = spec.type == DataType::mxfp4;
    const std::array words = scale_words(mx ? Scaling::mx : Scaling::nv);
    for (size_t operand = 0; operand < 2; ++operand) {
      const std::vector<uint32_t> all(size_t{operand == 0 ? spec.m : spec.n} * spec.k / 64,
                                      words[operand]);
      const Address address = scales[operand].emplace(context, 4 * all.size()).argument;
      check(driver().upload(address, all.data(), 4 * all.size(), stream), "copy to the device");
      check(driver().wait_for_stream(stream), "copy to the device");
      set(operand == 0 ? a_scale_mode : b_scale_mode, mx ? scales_e8m0_for_32 : scales_e4m3_for_16);
      set(operand == 0 ? a_scales : b_scales, address);
    }
  }

  OwnedLt<OperationObject> operation;
  OwnedLt<LayoutObject> a;
  OwnedLt<LayoutObject> b;
  OwnedLt<LayoutObject> c;
  uint64_t one;
  std::array<std::optional<CudaBuffer>, 2> scales;
  Heuristic choice{};
};

}  // namespace

BlasLt::BlasLt(const PrimaryContext& context, Stream stream)
    : context_(context),
      stream_(stream),
      handle_(make(lt().create, lt().destroy)),
      workspace_(context, workspace_bytes) {}

Refusal BlasLt::refuses(DataType type, uint32_t capability) {
  uint32_t needed = 0;
  if (type == DataType::tf32 || type == DataType::bf16) {
    needed = 80;
  } else if (type == DataType::fp8_e4m3 || type == DataType::fp8_e5m2) {
    needed = 89;
  } else if (type == DataType::mxfp4 || type == DataType::nvfp4) {
    needed = 100;
  }
  if (capability < needed) {
    return concat("needs compute capability ", needed / 10, '.', needed % 10);
  }
  return std::nullopt;
}

std::unique_ptr<Gemm> BlasLt::prepare(const GemmSpec& spec) const {
  const GemmElements elements = *gemm_elements(spec.type);
  auto product = std::make_unique<Product>(spec, elements);
  if (elements.a == Element::e2m1) {
    product->add_scales(context_, stream_, spec);
  }
  const auto preference = make(lt().create_preference, lt().destroy_preference);
  check_lt(lt().set_preference(preference.get(), max_workspace_bytes, &workspace_bytes,
                               sizeof workspace_bytes),
           "take its workspace");
  int found = 0;
  lt().heuristics(handle_.get(), product->operation.get(), product->a.get(), product->b.get(),
                  product->c.get(), product->c.get(), preference.get(), 1, &product->choice,
                  &found);
  if (found == 0) {
    throw Unsupported("cuBLASLt has no kernel for this type on this device");
  }
  return product;
}

void BlasLt::enqueue(const Multiply& multiply, Stream stream) const {
  const auto& product = static_cast<const Product&>(*multiply.gemm);
  const uint64_t zero = 0;
  const Address c = address_of(multiply.c);
  check_lt(lt().multiply(handle_.get(), product.operation.get(), &product.one,
                         address_of(multiply.a), product.a.get(), address_of(multiply.b),
                         product.b.get(), &zero, c, product.c.get(), c, product.c.get(),
                         &product.choice.algorithm, workspace_.argument, workspace_bytes, stream),
           "multiply");
}

}  // namespace clpeak::gpu::cuda
