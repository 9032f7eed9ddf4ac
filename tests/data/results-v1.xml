<?xml version="1.0" encoding="utf-8"?>
<clpeak format_version="2" clpeak_version="0.1.0+g2e74270" os="Linux x64" schema_version="1" host="vm" date="2026-12-25T22:30:32Z" elapsed_seconds="2.07183">
  <backend name="cpu" device_count="1" isolated="true"/>
  <run backend="CPU" platform="CPU" device="AMD EPYC" driver="" selector="cpu" type="cpu" vendor="AuthenticAMD" architecture="x86_64" instruction_sets="portable scalar sse2 ssse3 sse4_2 aes_ni sha_ni avx2_fma vaes" compute_types="fp32 fp64 int32 int16_dot" matrix_types="" compute_units="2" vector_bytes="32" l1_cache_bytes="65536" l2_cache_bytes="1048576" last_level_cache_bytes="33554432" memory_bytes="25273532416" max_allocation_bytes="24935682048" local_memory_is_dedicated="false">
    <prop name="Arch" value="x86_64"/>
    <prop name="Compute units" value="2"/>
    <prop name="RAM" value="24102 MB"/>
    <category name="fp_compute">
      <test name="single_precision_compute_scalar" display="Single-precision multiply-add" unit="gflops">
        <metric name="float ST" id="compute.fp32" variant="scalar_st" selector="cpu" threads="1" verified="true" samples="87" spread="0.01756879" clock_mhz="3103.03" per_cycle="3.037221" shape="scale" revision="1">9.424588</metric>
        <metric name="float MT" id="compute.fp32" variant="scalar_mt" selector="cpu" threads="2" verified="true" samples="91" spread="0.02337646" clock_mhz="3089.869" per_cycle="6.89656" shape="scale" revision="1">21.30947</metric>
      </test>
      <test name="single_precision_compute_sse2" display="Single-precision multiply-add" unit="gflops">
        <metric name="float ST" id="compute.fp32" variant="sse2_st" selector="cpu" threads="1" verified="true" samples="87" spread="0.01243787" clock_mhz="3079.699" per_cycle="11.89964" shape="scale" revision="1">36.64731</metric>
        <metric name="float MT" id="compute.fp32" variant="sse2_mt" selector="cpu" threads="2" verified="true" samples="84" spread="0.02019508" clock_mhz="3056.639" per_cycle="29.85825" shape="scale" revision="1">91.26589</metric>
      </test>
      <test name="single_precision_compute_avx2_fma" display="Single-precision multiply-add" unit="gflops">
        <metric name="float ST" id="compute.fp32" variant="avx2_fma_st" selector="cpu" threads="1" verified="true" samples="84" spread="0.01857951" clock_mhz="3056.431" per_cycle="32.028" ceiling="97.8058" shape="accumulate" revision="1">97.89137</metric>
        <metric name="float MT" id="compute.fp32" variant="avx2_fma_mt" selector="cpu" threads="2" verified="true" samples="104" spread="0.0120807" clock_mhz="3056.854" per_cycle="64.08323" ceiling="195.6386" shape="accumulate" revision="1">195.8931</metric>
      </test>
      <test name="compute_fp32" display="Single-precision multiply-add" unit="gflops">
        <metric name="sustained" id="compute.fp32" variant="sustained" selector="cpu" threads="2" verified="true" samples="4" spread="0.002802992" clock_mhz="3067.382" per_cycle="62.35226" ceiling="196.3125" shape="avx2_fma_mt accumulate" revision="1" timeline="0.03356235 189.8265 3055.231 0 0;0.06689538 190.8769 3051.09 0 0;0.09190342 190.7242 3076.908 0 0;0.1249576 192.4211 3085.511 0 0;0.158124 191.9711 3065.956 0 0;0.1829767 191.7919 3071.184 0 0;0.2160592 192.0571 3063.193 0 0;0.241009 191.2755 3055.231 0 0;0.2742509 191.6753 3044.576 0 0;0.3074827 191.2582 3067.382 0 0">191.2582</metric>
      </test>
      <test name="compute_fp16" display="Half-precision multiply-add" unit="gflops">
        <metric name="all" status="unsupported" reason="none of the instruction sets in use has an instruction for it" id="compute.fp16" variant="" selector="cpu" revision="1"/>
      </test>
    </category>
    <category name="bandwidth">
      <test name="global_memory_bandwidth" display="Reading device memory (DRAM on a CPU)" unit="gbps">
        <metric name="read ST" id="bandwidth.global.read" variant="avx2_fma_st" selector="cpu" threads="1" verified="true" samples="21" spread="0.02595469" clock_mhz="3097.164" per_cycle="7.711511" shape="four_runs" revision="1" working_set_bytes="270532608">23.88382</metric>
        <metric name="read" id="bandwidth.global.read" variant="avx2_fma_mt" selector="cpu" threads="2" verified="true" samples="25" spread="0.04715935" clock_mhz="3097.164" per_cycle="9.587972" shape="four_runs" revision="1" working_set_bytes="270532608">29.69553</metric>
      </test>
      <test name="bandwidth_global_read" display="Reading device memory (DRAM on a CPU)" unit="gbps">
        <metric name="sustained" id="bandwidth.global.read" variant="sustained" selector="cpu" threads="2" verified="true" samples="3" spread="0.02223844" clock_mhz="3088.739" per_cycle="8.268411" shape="avx2_fma_mt four_runs" revision="1" warnings="throttled: it ends at 85.2% of its first rate" working_set_bytes="270532608" timeline="0.03221813 29.97251 3091.175 0 0;0.06436129 30.58685 3097.164 0 0;0.09056772 28.24872 3144.876 0 0;0.1289136 25.65742 3122.249 0 0;0.1582285 25.24273 3128.33 0 0;0.1886702 23.4678 3132.872 0 0;0.2172001 25.67686 3125.386 0 0;0.2465693 24.91421 3071.065 0 0;0.2758315 25.41972 3069.315 0 0;0.3046706 25.53897 3088.739 0 0">25.53897</metric>
      </test>
    </category>
    <category name="latency">
      <test name="memory_latency" display="A dependent load from the first-level cache" unit="ns">
        <metric name="L1" id="latency.l1" variant="chase_st" selector="cpu" threads="1" verified="true" samples="34" spread="0.01113745" clock_mhz="3167.674" cycles="4.044586" shape="random_lines" revision="1" working_set_bytes="12288" advertised_cache_bytes="32768" effective_cache_bytes="32768" curve="4096 1.274256 l1;6144 1.274654 l1;8192 1.285251 l1;12288 1.286078 l1;16384 1.296889 l1;24576 1.307793 l1;32768 1.345517 l1;49152 3.569411 l2;65536 3.883096 l2;98304 3.845598 l2;131072 3.928818 l2;196608 3.944256 l2;262144 3.88434 l2;393216 6.201163;524288 8.665906;786432 13.6 l3;1048576 14.70975 l3;1572864 15.78617 l3;2097152 16.50303 l3;3145728 16.77313 l3;4194304 16.82212 l3;6291456 131.4229 dram;8388608 111.0954 dram;12582912 117.5894 dram;16777216 131.8544 dram;25165824 152.4461 dram;33554432 143.2935 dram;67108864 145.0645 dram;134217728 144.918 dram;268435456 152.0031 dram">1.276831</metric>
      </test>
      <test name="latency_l1" display="A dependent load from the first-level cache" unit="ns">
        <metric name="sustained" id="latency.l1" variant="sustained" selector="cpu" threads="1" verified="true" samples="3" spread="0.0009398015" clock_mhz="3120.762" cycles="4.047671" shape="chase_st random_lines" revision="1" working_set_bytes="12288" advertised_cache_bytes="32768" effective_cache_bytes="32768" curve="4096 1.274256 l1;6144 1.274654 l1;8192 1.285251 l1;12288 1.286078 l1;16384 1.296889 l1;24576 1.307793 l1;32768 1.345517 l1;49152 3.569411 l2;65536 3.883096 l2;98304 3.845598 l2;131072 3.928818 l2;196608 3.944256 l2;262144 3.88434 l2;393216 6.201163;524288 8.665906;786432 13.6 l3;1048576 14.70975 l3;1572864 15.78617 l3;2097152 16.50303 l3;3145728 16.77313 l3;4194304 16.82212 l3;6291456 131.4229 dram;8388608 111.0954 dram;12582912 117.5894 dram;16777216 131.8544 dram;25165824 152.4461 dram;33554432 143.2935 dram;67108864 145.0645 dram;134217728 144.918 dram;268435456 152.0031 dram" timeline="0.03421201 1.277699 3172.274 0 0;0.06008545 1.290397 3145.024 0 0;0.09463587 1.292441 3142.008 0 0;0.1206142 1.296819 3123.737 0 0;0.1552264 1.2965 3120.762 0 0;0.1813677 1.304613 3114.829 0 0;0.2161476 1.30145 3120.911 0 0;0.2421779 1.299032 3117.793 0 0;0.2768745 1.297632 3119.129 0 0;0.3029424 1.297014 3120.762 0 0">1.297014</metric>
      </test>
    </category>
  </run>
</clpeak>
